package dev.writ.evidence.tree;

/** The root over the 256^level leaves that start at {@code position} * 256^level. */
public record TileHash(int level, long position, Hash hash) {}

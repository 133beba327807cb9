package dev.writ.client;

import java.io.Serializable;

/**
 * One reason why a bundle was rejected.
 *
 * @param file its path inside the bundle; empty for a fault of the whole bundle
 * @param line counted from 1; 0 when unknown
 */
public record PolicyFault(String file, int line, String message) implements Serializable {}

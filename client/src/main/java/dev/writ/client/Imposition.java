package dev.writ.client;

/**
 * A halt that was asked for, and is now in force.
 *
 * @param created false if it was in force already, with its first reason
 */
public record Imposition(HaltEntry halt, boolean created) {}

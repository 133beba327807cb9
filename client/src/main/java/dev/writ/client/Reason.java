package dev.writ.client;

/** Why a decision went as it did: a code for programs and a message for people. */
public record Reason(String code, String message) {}

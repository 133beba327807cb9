package dev.writ.domain.decision;

/** Why a decision is as it is: a stable code for programs and a message for people. */
public record Reason(String code, String message) {}

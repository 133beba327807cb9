package dev.writ.cli.command;

import java.util.regex.Pattern;

/** Recognises an API key that was given where something else belongs. */
public final class ApiKeys {
  private static final Pattern KEY = Pattern.compile("writ_[0-9a-f]{16}_[\\w-]+");

  private ApiKeys() {}

  public static boolean foundIn(String text) {
    return KEY.matcher(text).find();
  }

  public static String hide(String text) {
    return KEY.matcher(text).replaceAll("[API key]");
  }
}

package dev.writ.evidence.tree;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A C2SP tile: {@code width} neighbouring hashes, each the root over 256^level leaves. */
public record Tile(int level, long number, int width) {
  public static final int FULL_WIDTH = 256;

  /** How many levels of the tree one tile spans. */
  static final int HEIGHT = 8;

  private static final int MAX_LEVEL = 63;
  private static final long MAX_NUMBER = Long.MAX_VALUE / FULL_WIDTH - 1;
  private static final Pattern PATH =
      Pattern.compile("([0-9]{1,2})/((?:x[0-9]{3}/){0,5}[0-9]{3})(?:\\.p/([0-9]{1,3}))?");

  public Tile {
    if (!inRange(level, number, width)) {
      throw new IllegalArgumentException(
          "there is no tile " + number + " of width " + width + " at level " + level);
    }
  }

  /** Reads what follows {@code tile/} in a URL, such as {@code 0/x001/000.p/5}. */
  public static Optional<Tile> parse(String path) {
    Matcher match = PATH.matcher(path);
    if (!match.matches()) {
      return Optional.empty();
    }
    int level = Integer.parseInt(match.group(1));
    long number = Long.parseLong(match.group(2).replace("x", "").replace("/", ""));
    int width = match.group(3) == null ? FULL_WIDTH : Integer.parseInt(match.group(3));
    return inRange(level, number, width)
        ? Optional.of(new Tile(level, number, width)).filter(tile -> tile.path().equals(path))
        : Optional.empty();
  }

  public String path() {
    StringBuilder groups = new StringBuilder(String.format(Locale.ROOT, "%03d", number % 1000));
    for (long rest = number / 1000; rest > 0; rest /= 1000) {
      groups.insert(0, String.format(Locale.ROOT, "x%03d/", rest % 1000));
    }
    return level + "/" + groups + (width == FULL_WIDTH ? "" : ".p/" + width);
  }

  /** The position of the tile's first hash within its level. */
  public long first() {
    return number * FULL_WIDTH;
  }

  /** Whether a tree of this size has all the tile's hashes. */
  public boolean existsIn(long treeSize) {
    return level * HEIGHT < Long.SIZE && first() + width <= treeSize >> (level * HEIGHT);
  }

  private static boolean inRange(int level, long number, int width) {
    return level >= 0
        && level <= MAX_LEVEL
        && number >= 0
        && number <= MAX_NUMBER
        && width >= 1
        && width <= FULL_WIDTH;
  }
}

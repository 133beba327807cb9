package dev.writ.domain.finding;

import org.jspecify.annotations.Nullable;

/** A position in a document. Its pointer is built only when a finding needs it, and only once. */
final class Place {
  private static final int MAX_POINTER_LENGTH = 1024;

  private final @Nullable Place parent;
  private final @Nullable String segment;
  private @Nullable String pointer;

  /** Whether the pointer leads here, rather than to an ancestor. */
  private boolean exact;

  private Place(@Nullable Place parent, @Nullable String segment) {
    this.parent = parent;
    this.segment = segment;
  }

  static Place root() {
    var root = new Place(null, null);
    root.exact = true;
    return root;
  }

  Place child(String segment) {
    return new Place(this, segment);
  }

  /** A member whose name must not be repeated: it and all below it take this place's pointer. */
  Place unnamedChild() {
    return new Place(this, null);
  }

  boolean isNamed(String name) {
    return name.equalsIgnoreCase(segment);
  }

  boolean isAt(String target) {
    return pointer().equals(target) && exact;
  }

  /** Whether this is the target or lies below it. */
  boolean isWithin(String target) {
    String own = pointer();
    return own.startsWith(target)
        && (own.length() == target.length() || own.charAt(target.length()) == '/');
  }

  String pointer() {
    if (pointer == null) {
      pointer = parent == null ? "" : below(parent);
    }
    return pointer;
  }

  private String below(Place above) {
    String prefix = above.pointer();
    if (!above.exact || segment == null) {
      return prefix;
    }
    String escaped = segment.replace("~", "~0").replace("/", "~1");
    exact = prefix.length() + 1 + escaped.length() <= MAX_POINTER_LENGTH;
    return exact ? prefix + "/" + escaped : prefix;
  }
}

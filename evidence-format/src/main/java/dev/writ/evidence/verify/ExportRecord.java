package dev.writ.evidence.verify;

import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.record.Header;
import dev.writ.evidence.text.Excerpt;

/** The log's last record under the checkpoint, which says what the export must hold. */
record ExportRecord(Header header, ExportScope scope) {
  /** Reads a line whose header is known to be the signed tree's last leaf. */
  static ExportRecord of(Line line, SignedTree tree) throws Finding {
    line.requireUnderstood();
    Header header = line.header();
    if (header == null || header.index() != tree.lastIndex()) {
      throw Finding.altered(tree.lastIndex(), "was signed, but is not a sound header");
    }
    if (!header.type().equals(ExportScope.TYPE)) {
      throw Finding.incomplete(
          tree.size(),
          "is missing: the checkpoint ends before the export record, so records may be left out");
    }
    HeaderRules.check(header);
    String scope = HeaderRules.kept(header, kept -> kept.requireString("scope"));
    if (ExportScope.Kind.parse(scope).isEmpty()) {
      throw Finding.unsupported(
          "the export needs a newer verifier: its scope is " + Excerpt.of(scope));
    }
    return new ExportRecord(header, HeaderRules.kept(header, ExportScope::from));
  }
}

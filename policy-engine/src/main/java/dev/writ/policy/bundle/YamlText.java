package dev.writ.policy.bundle;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A YAML file as the parser reads it. The parser holds a whole token at four bytes a character, and
 * can keep one for each level of nesting, so in a large file each token has a limit.
 */
final class YamlText extends Reader {
  static final int BUFFER = 8 * 1024;

  private static final int SMALL_FILE = 1 << 20;
  private static final int MAX_TOKEN = 64 * 1024;

  /** The parser has read too far without finding the end of anything. */
  static final class TokenTooLong extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TokenTooLong() {
      super(
          "a value or comment that starts here is past the limit of "
              + MAX_TOKEN
              + " characters for a YAML file over 1 MiB; use data.json");
    }
  }

  /** Where a pattern matched, and the first character of the match. */
  record Match(int line, char first) {}

  private final Reader source;
  private final long allowance;
  private long sinceEvent;

  YamlText(Content content) {
    source = content.reader();
    allowance = content.size() <= SMALL_FILE ? SMALL_FILE : MAX_TOKEN + 2 * BUFFER;
  }

  /** Searches line by line, and a very long line piece by piece. */
  static Optional<Match> find(Content content, Pattern pattern) {
    StringBuilder piece = new StringBuilder();
    Matcher matcher = pattern.matcher(piece);
    char[] buffer = new char[BUFFER];
    int line = 1;
    try (Reader text = content.reader()) {
      for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
        for (int i = 0; i < count; i++) {
          piece.append(buffer[i]);
          if (buffer[i] == '\n' || piece.length() == MAX_TOKEN) {
            if (matcher.reset().find()) {
              return Optional.of(new Match(line, piece.charAt(matcher.start())));
            }
            piece.setLength(0);
            line += buffer[i] == '\n' ? 1 : 0;
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return matcher.reset().find()
        ? Optional.of(new Match(line, piece.charAt(matcher.start())))
        : Optional.empty();
  }

  void eventParsed() {
    sinceEvent = 0;
  }

  /** The parser overruns its buffer if a read that fills it ends in the middle of an emoji. */
  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (sinceEvent > allowance) {
      throw new TokenTooLong();
    }
    int count = source.read(buffer, offset, length > 1 ? length - 1 : length);
    sinceEvent += Math.max(count, 0);
    return count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}

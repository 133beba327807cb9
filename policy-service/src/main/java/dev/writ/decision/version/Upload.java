package dev.writ.decision.version;

import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.ProblemCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** A bundle on its way in, still packed. A sender that falls silent meets the read time-out. */
record Upload(InputStream body, long bundleLimit, Duration patience) {
  /** What tar and gzip can add to files that do not compress. */
  private static final long PACKING = Limits.MIB;

  void copyTo(OutputStream out) throws IOException {
    long start = System.nanoTime();
    byte[] buffer = new byte[32 * 1024];
    long size = 0;
    for (int count = read(buffer); count >= 0; count = read(buffer)) {
      size += count;
      if (size > bundleLimit + PACKING) {
        throw ProblemCode.TOO_LARGE.because(
            "the bundle is larger than " + Limits.size(bundleLimit) + " (limits.policy-bundle)");
      }
      if (System.nanoTime() - start >= patience.toNanos()) {
        throw ProblemCode.TOO_SLOW.because(
            "the bundle did not arrive within " + patience.toSeconds() + " s");
      }
      out.write(buffer, 0, count);
    }
  }

  private int read(byte[] buffer) {
    try {
      return body.read(buffer);
    } catch (IOException e) {
      throw ProblemCode.MALFORMED.because("the body broke off", e);
    }
  }
}

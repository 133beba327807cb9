package dev.writ.decision.version;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class UploadTest {
  @Test
  void stopsAtTheSizeLimit() {
    assertThatThrownBy(() -> upload(2 << 20, Duration.ofHours(1)))
        .hasMessageContaining("larger than 1 KiB (limits.policy-bundle)");
  }

  @Test
  void stopsAtTheDeadline() {
    assertThatThrownBy(() -> upload(10, Duration.ZERO)).hasMessageContaining("did not arrive");
  }

  private static void upload(int size, Duration patience) throws IOException {
    new Upload(new ByteArrayInputStream(new byte[size]), 1024, patience)
        .copyTo(OutputStream.nullOutputStream());
  }
}

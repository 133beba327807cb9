package dev.writ.ledger.admission;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private static final long QUEUE = Limits.DEFAULT.queue();

  private final Admission admission = new Admission(Limits.DEFAULT, new SimpleMeterRegistry());

  @Test
  void aFullTenantIsRefusedAndOthersAreNot() {
    admission.open("noisy").growTo(QUEUE);

    assertThatThrownBy(() -> admission.open("noisy").growTo(1))
        .hasMessageContaining("fill its queue of 16 MiB (limits.queue)");
    admission.open("quiet").growTo(QUEUE);
  }

  @Test
  void closingAClaimGivesItsRoomBackOnce() {
    Admission.Claim first = admission.open("a");
    first.growTo(QUEUE / 2);
    first.growTo(QUEUE);
    first.close();
    first.close();

    admission.open("a").growTo(QUEUE);
    assertThatThrownBy(() -> admission.open("a").growTo(1)).isInstanceOf(Problem.class);
  }

  @Test
  void manyTenantsTogetherAreBoundedToo() {
    Stream.of("a", "b", "c").forEach(tenant -> admission.open(tenant).growTo(QUEUE));

    assertThatThrownBy(() -> admission.open("d").growTo(1)).hasMessageContaining("server's queue");
  }
}

package dev.writ.decision.version;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.ledger.append.Ledger;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.BundleRejected;
import dev.writ.policy.bundle.BundleTooLarge;
import dev.writ.policy.compile.PolicyCompiler;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Takes a bundle from upload to live. Nothing is stored until it has compiled, passed and loaded.
 */
@Singleton
public final class Publisher {
  /** The outcome of a publication; {@code created} is false for a version already stored. */
  public record Publication(String digest, boolean active, boolean created, int testsPassed) {}

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Ledger ledger;
  private final PolicyCompiler compiler;
  private final LivePolicies live;
  private final Limits limits;

  /** A bundle is held in memory, and compiling it takes a core. */
  private final Semaphore oneAtATime = new Semaphore(1, true);

  Publisher(Ledger ledger, PolicyCompiler compiler, LivePolicies live, Limits limits) {
    this.ledger = ledger;
    this.compiler = compiler;
    this.live = live;
    this.limits = limits;
  }

  Publication publish(Caller author, InputStream archive, boolean activate)
      throws IOException, InterruptedException {
    if (!oneAtATime.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw ProblemCode.OVERLOADED.because("other policies are being published; try again");
    }
    try {
      return publish(author, Bundle.fromArchive(archive, limits.policyBundle()), activate);
    } catch (BundleTooLarge e) {
      throw ProblemCode.TOO_LARGE.because(e.getMessage() + " (limits.policy-bundle)", e);
    } catch (BundleRejected e) {
      throw rejection(e);
    } finally {
      oneAtATime.release();
    }
  }

  private Publication publish(Caller author, Bundle bundle, boolean activate)
      throws BundleRejected, IOException {
    String tenant = author.tenant();
    PolicyDigest digest = bundle.digest();
    int testsPassed = compiler.compile(bundle).testsPassed();
    if (activate) {
      live.load(tenant, digest, () -> bundle);
    }
    PolicyVersion version = new PolicyVersion(digest, bundle.toArchive(), testsPassed);
    return ledger
        .transact(
            tenant,
            tx -> {
              boolean created = PolicyStore.add(tx, tenant, author, version);
              if (activate) {
                PolicyStore.activate(tx, tenant, author, digest);
              }
              boolean active = PolicyStore.active(tx.sql(), tenant).equals(Optional.of(digest));
              return new Publication(digest.toString(), active, created, testsPassed);
            })
        .value();
  }

  private static Problem rejection(BundleRejected rejected) {
    List<Problem.FileError> errors =
        rejected.faults().stream()
            .map(fault -> new Problem.FileError(fault.file(), fault.line(), fault.message()))
            .toList();
    String count = errors.size() == 1 ? "1 error" : errors.size() + " errors";
    return new Problem(
        ProblemCode.POLICY_REJECTED,
        "the policy was rejected with " + count + "; nothing has changed",
        errors,
        rejected);
  }
}

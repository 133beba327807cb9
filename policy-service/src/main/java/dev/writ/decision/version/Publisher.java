package dev.writ.decision.version;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.ledger.admission.Slots;
import dev.writ.ledger.append.Ledger;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.BundleRejected;
import dev.writ.policy.bundle.BundleTooLarge;
import dev.writ.policy.bundle.Content;
import dev.writ.policy.bundle.Spool;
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
  private static final Duration UPLOAD_PATIENCE = Duration.ofMinutes(2);

  private final Ledger ledger;
  private final PolicyCompiler compiler;
  private final PolicyStore store;
  private final LivePolicies live;
  private final Limits limits;

  /** Each holds a worker thread and room on disk, from its first byte to its answer. */
  private final Slots uploads = new Slots("policy uploads", 3, 48);

  /** Checking a large bundle takes tens of megabytes, and compiling it takes a core. */
  private final Semaphore oneAtATime = new Semaphore(1, true);

  Publisher(
      Ledger ledger, PolicyCompiler compiler, PolicyStore store, LivePolicies live, Limits limits) {
    this.ledger = ledger;
    this.compiler = compiler;
    this.store = store;
    this.live = live;
    this.limits = limits;
  }

  /** The whole upload is on disk before it takes its turn, so a slow sender delays nobody else. */
  Publication publish(Caller author, InputStream body, boolean activate)
      throws IOException, InterruptedException {
    Slots.Slot slot = uploads.take(author.tenant());
    try (slot;
        Spool spool = compiler.newSpool()) {
      Content archive =
          spool.keep(new Upload(body, limits.policyBundle(), UPLOAD_PATIENCE)::copyTo);
      return publishInTurn(author, archive, activate, spool);
    }
  }

  private Publication publishInTurn(Caller author, Content archive, boolean activate, Spool spool)
      throws IOException, InterruptedException {
    if (!oneAtATime.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw ProblemCode.OVERLOADED.because("other policies are being published; try again");
    }
    try {
      Bundle bundle = Bundle.fromArchive(archive.open(), limits.policyBundle(), spool);
      int testsPassed = compiler.compile(bundle).testsPassed();
      LivePolicies.Commit<Publication> commit =
          () -> {
            store.stage(author.tenant(), bundle, spool);
            return record(author, bundle.digest(), testsPassed, activate);
          };
      return activate ? live.activating(author.tenant(), bundle, commit) : commit.run();
    } catch (BundleTooLarge e) {
      throw ProblemCode.TOO_LARGE.because(e.getMessage() + " (limits.policy-bundle)", e);
    } catch (BundleRejected e) {
      throw rejection(e);
    } finally {
      oneAtATime.release();
    }
  }

  private Publication record(
      Caller author, PolicyDigest digest, int testsPassed, boolean activate) {
    String tenant = author.tenant();
    return ledger
        .transact(
            tenant,
            tx -> {
              boolean created = PolicyStore.add(tx, tenant, author, digest, testsPassed);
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

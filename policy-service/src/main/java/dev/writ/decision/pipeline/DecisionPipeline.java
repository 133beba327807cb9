package dev.writ.decision.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.writ.decision.retry.KeptAnswers;
import dev.writ.decision.retry.KeyClaim;
import dev.writ.decision.retry.RetryKey;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.check.Check;
import dev.writ.domain.decision.Answer;
import dev.writ.domain.decision.Effect;
import dev.writ.domain.decision.Reason;
import dev.writ.domain.decision.Refusal;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.run.RunFacts;
import dev.writ.identity.auth.Authenticator;
import dev.writ.ledger.append.Append;
import dev.writ.ledger.append.Draft;
import dev.writ.ledger.append.Ledger;
import dev.writ.ledger.append.StateChange;
import dev.writ.ledger.search.Field;
import dev.writ.run.state.Run;
import dev.writ.run.state.RunChange;
import dev.writ.run.state.RunKey;
import dev.writ.run.state.RunTurns;
import dev.writ.run.state.Runs;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The one path that decides everything: add the verified facts, evaluate, commit, sign, answer.
 *
 * <p>Evaluation runs outside any lock, on what this replica last saw. The append names what that
 * was, and commits only if it is still true; otherwise this check alone goes round again.
 */
@Singleton
public final class DecisionPipeline {
  /** How long a check may wait and go round before its caller is told to try again. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private record Asked(Caller caller, Check check, @Nullable RetryKey retry, long sinceNanos) {
    Optional<RunKey> run() {
      return Optional.ofNullable(check.runId()).map(id -> new RunKey(caller.tenant(), id));
    }
  }

  private final Authenticator authenticator;
  private final Judge judge;
  private final Runs runs;
  private final RunTurns turns;
  private final KeptAnswers keptAnswers;
  private final Ledger ledger;
  private final Executor threads;
  private final Map<Effect, Counter> decisions = new EnumMap<>(Effect.class);

  DecisionPipeline(
      Authenticator authenticator,
      Judge judge,
      Runs runs,
      RunTurns turns,
      KeptAnswers keptAnswers,
      Ledger ledger,
      DecisionThreads threads,
      MeterRegistry meters) {
    this.authenticator = authenticator;
    this.judge = judge;
    this.runs = runs;
    this.turns = turns;
    this.keptAnswers = keptAnswers;
    this.ledger = ledger;
    this.threads = threads.executor();
    for (Effect effect : Effect.values()) {
      decisions.put(effect, meters.counter("writ.decisions", "effect", effect.json()));
    }
  }

  /** Never blocks. The answer's record is committed and signed for; any failure is no allow. */
  public CompletableFuture<Answer> decide(Caller caller, Check check, @Nullable RetryKey retry) {
    caller.requireScope(check.runId());
    Asked asked = new Asked(caller, check, retry, System.nanoTime());
    return asked
        .run()
        .map(run -> turns.inTurn(run, threads, () -> attempt(asked)))
        .orElseGet(() -> completedFuture(asked).thenComposeAsync(this::attempt, threads));
  }

  private CompletableFuture<Answer> attempt(Asked asked) {
    if (System.nanoTime() - asked.sinceNanos > PATIENCE.toNanos()) {
      throw ProblemCode.OVERLOADED.because(
          "the check waited " + PATIENCE.toSeconds() + " s for its turn and was not decided");
    }
    Caller caller = asked.caller;
    long controlSeen = ledger.controlSeen(caller.tenant());
    authenticator.confirm(caller, controlSeen);

    Run run = asked.run().map(key -> runs.findOrDraft(key, caller)).orElse(null);
    if (run != null && !run.belongsTo(caller)) {
      Reason notYours = Refusal.RUN_NOT_YOURS.because("Another caller opened this run.");
      Judgement refusal = judge.refuse(caller, asked.check, notYours);
      Draft draft = refusal.draft(caller).foundBy(Field.RUN, run.ref().toString());
      return commit(asked, refusal, draft, null, controlSeen);
    }
    Judgement judgement =
        judge.judge(caller, asked.check, run == null ? null : run.facts(), controlSeen);
    if (run == null) {
      return commit(asked, judgement, judgement.draft(caller), null, controlSeen);
    }
    RunFacts after =
        judgement.ruling().byPolicy()
            ? run.facts().after(judgement.check(), judgement.decision())
            : run.facts();
    Draft draft = judgement.draft(caller).inRun(run.ref());
    return commit(asked, judgement, draft, run.next(after), controlSeen);
  }

  private CompletableFuture<Answer> commit(
      Asked asked, Judgement judgement, Draft draft, @Nullable Run next, long controlSeen) {
    List<StateChange> changes = new ArrayList<>();
    if (next != null) {
      changes.add(new RunChange(next));
    }
    if (asked.retry != null) {
      changes.add(
          new KeyClaim(asked.retry, judgement.ruling().isFinal() ? judgement::answer : null));
    }
    return ledger
        .submit(asked.caller.tenant(), new Append(draft, controlSeen, changes))
        .thenCompose(
            receipt -> {
              if (receipt.isEmpty()) {
                return completedFuture(asked).thenComposeAsync(this::goRound, threads);
              }
              if (next != null) {
                runs.remember(next);
              }
              requireNonNull(decisions.get(judgement.decision().effect())).increment();
              return completedFuture(judgement.answer(receipt.get()));
            });
  }

  private CompletableFuture<Answer> goRound(Asked asked) {
    asked.run().ifPresent(runs::forget);
    Optional<Answer> first = Optional.ofNullable(asked.retry).flatMap(keptAnswers::find);
    if (first.isEmpty()) {
      return attempt(asked);
    }
    // The first answer's replica may have died between its commit and its signature.
    authenticator.confirm(asked.caller, ledger.catchUp(asked.caller.tenant()));
    return completedFuture(first.get().asReplay());
  }
}

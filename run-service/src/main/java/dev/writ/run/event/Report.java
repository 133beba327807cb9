package dev.writ.run.event;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.finding.Scan;
import dev.writ.domain.json.Json;
import dev.writ.domain.json.Members;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.run.RunEvent;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.append.Draft;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One event as it arrived, with all the work done that needs no lock.
 *
 * @param path how messages name its members: empty, or like {@code events[2].}
 * @param digest a MAC of its content, which tells a repeat from a reuse of its id
 * @param draft its record so far, with its credentials masked
 */
record Report(RunEvent event, String path, Hash digest, Draft draft, List<String> masked) {
  static Report of(Members sent, RunEvent event, Caller caller, UnaryOperator<byte[]> mac) {
    Scan scan = Scan.of(sent.node());
    return new Report(
        event,
        sent.path(""),
        Hash.of(mac.apply(Json.sortedBytes(sent.node()))),
        Draft.of(event.type().recordType()).reported().actor(caller).content(scan.masked()),
        scan.maskedPointers());
  }

  Problem refuse(ProblemCode code, String member, String fault) {
    return code.because(path + member + " " + fault);
  }
}

package dev.writ.domain.run;

import dev.writ.domain.json.Members;
import dev.writ.domain.problem.Names;
import dev.writ.domain.problem.ProblemCode;
import java.util.Optional;

/** The rule for a run's id. */
public final class RunIds {
  private RunIds() {}

  public static String require(String member, String id) {
    if (id.equals(".") || id.equals("..")) {
      throw ProblemCode.INVALID.because(member + " cannot be " + id + ", which no URL can hold");
    }
    return Names.require(member, id);
  }

  public static Optional<String> find(Members members, String name) {
    return members.findText(name).map(id -> require(members.path(name), id));
  }
}

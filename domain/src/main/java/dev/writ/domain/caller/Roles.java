package dev.writ.domain.caller;

import java.util.List;

/** The roles that Writ's own routes ask for. Any other role is for policies to use. */
public final class Roles {
  public static final String RUNTIME = "runtime";
  public static final String APPROVER = "approver";
  public static final String POLICY_AUTHOR = "policy-author";
  public static final String AUDITOR = "auditor";
  public static final String ADMIN = "admin";
  public static final String OPERATOR = "operator";

  public static final List<String> BUILT_IN =
      List.of(RUNTIME, APPROVER, POLICY_AUTHOR, AUDITOR, ADMIN, OPERATOR);

  private Roles() {}
}

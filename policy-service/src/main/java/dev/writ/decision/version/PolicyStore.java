package dev.writ.decision.version;

import dev.writ.domain.body.PolicyContent;
import dev.writ.domain.body.RecordTypes;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.evidence.record.Kept;
import dev.writ.identity.tenant.TenantSetup;
import dev.writ.ledger.append.Draft;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.ledger.export.PolicyArchive;
import dev.writ.ledger.search.Field;
import dev.writ.ledger.sql.Database;
import dev.writ.ledger.sql.Sql;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.BundleRejected;
import dev.writ.policy.bundle.StarterPolicy;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps policy versions, which never change, and which of them is active. */
@Singleton
public final class PolicyStore implements PolicyArchive, TenantSetup {
  private final Database database;

  PolicyStore(Database database) {
    this.database = database;
  }

  /** A new tenant starts with the starter policy, which the build has compiled and tested. */
  @Override
  public void setUp(LogTransaction tx, String tenant) {
    Bundle starter = StarterPolicy.bundle();
    add(tx, tenant, null, new PolicyVersion(starter.digest(), starter.toArchive(), null));
    activate(tx, tenant, null, starter.digest());
  }

  @Override
  public Map<String, byte[]> files(String tenant, PolicyDigest digest) {
    return bundle(tenant, digest).files();
  }

  /** The stored bundle, checked against its digest. */
  Bundle bundle(String tenant, PolicyDigest digest) {
    byte[] archive =
        database
            .with(
                sql ->
                    sql.first(
                        "select archive from policy_version where tenant = ? and digest = ?",
                        row -> row.getBytes(1),
                        tenant,
                        digest.toString()))
            .orElseThrow(() -> damaged(digest, "missing from the database"));
    try {
      Bundle bundle = Bundle.fromArchive(new ByteArrayInputStream(archive), Integer.MAX_VALUE);
      if (bundle.digest().equals(digest)) {
        return bundle;
      }
      throw damaged(digest, "not the bundle that was published");
    } catch (BundleRejected e) {
      throw damaged(digest, "damaged: " + e.getMessage());
    }
  }

  Optional<PolicyDigest> active(String tenant) {
    return database.with(sql -> active(sql, tenant));
  }

  /** Stores a version with its record. False if the tenant has it already. */
  static boolean add(LogTransaction tx, String tenant, @Nullable Caller by, PolicyVersion version) {
    String digest = version.digest().toString();
    int added =
        tx.sql()
            .update(
                """
                insert into policy_version
                  (tenant, digest, archive, published_at, published_by, record_index)
                values (?, ?, ?, ?, ?, ?) on conflict do nothing
                """,
                tenant,
                digest,
                version.archive(),
                tx.now(),
                by == null ? null : by.id(),
                tx.head().size());
    if (added > 0) {
      tx.append(
          Draft.of(RecordTypes.POLICY_PUBLISHED)
              .kept(Kept.NONE.with("published", digest))
              .content(new PolicyContent(digest, version.testsPassed(), null))
              .foundBy(Field.POLICY, digest)
              .doneBy(by));
    }
    return added > 0;
  }

  /** Makes a stored version the active one, with a control record, unless it is already. */
  static void activate(
      LogTransaction tx, String tenant, @Nullable Caller by, PolicyDigest version) {
    String digest = version.toString();
    String before = active(tx.sql(), tenant).map(PolicyDigest::toString).orElse(null);
    if (digest.equals(before)) {
      return;
    }
    tx.sql()
        .update(
            """
            insert into active_policy (tenant, digest) values (?, ?)
            on conflict (tenant) do update set digest = excluded.digest
            """,
            tenant,
            digest);
    tx.append(
        Draft.control(RecordTypes.POLICY_ACTIVATED)
            .kept(Kept.NONE.with(PolicyDigest.KEPT_NAME, digest))
            .content(new PolicyContent(digest, null, before))
            .foundBy(Field.POLICY, digest)
            .doneBy(by));
  }

  static Optional<PolicyDigest> active(Sql sql, String tenant) {
    return sql.first(
        "select digest from active_policy where tenant = ?",
        row -> PolicyDigest.parse(row.getString(1)),
        tenant);
  }

  private static Problem damaged(PolicyDigest digest, String fault) {
    return ProblemCode.INTERNAL.because("the policy " + digest + " is " + fault);
  }
}

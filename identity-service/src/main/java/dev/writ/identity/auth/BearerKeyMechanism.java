package dev.writ.identity.auth;

import dev.writ.domain.caller.Caller;
import dev.writ.identity.key.KeySecret;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/** Reads {@code Authorization: Bearer} for Quarkus, which then enforces each route's roles. */
@Singleton
final class BearerKeyMechanism implements HttpAuthenticationMechanism {
  private static final String SCHEME = "Bearer ";

  /** The decision pipeline confirms the key as it commits, so these need not ask the database. */
  private static final Set<String> CONFIRMED_AT_COMMIT =
      Set.of("/access/v1/evaluation", "/access/v1/evaluations");

  private final Authenticator authenticator;

  BearerKeyMechanism(Authenticator authenticator) {
    this.authenticator = authenticator;
  }

  @Override
  public Uni<SecurityIdentity> authenticate(
      RoutingContext context, IdentityProviderManager providers) {
    String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Uni.createFrom().nullItem();
    }
    return Uni.createFrom()
        .deferred(() -> caller(context, header.substring(SCHEME.length()).strip()))
        .map(BearerKeyMechanism::identity);
  }

  @Override
  public Uni<ChallengeData> getChallenge(RoutingContext context) {
    return Uni.createFrom().item(new ChallengeData(401, HttpHeaders.WWW_AUTHENTICATE, "Bearer"));
  }

  private Uni<Caller> caller(RoutingContext context, String token) {
    KeySecret key = KeySecret.parse(token).orElseThrow(Authenticator::unknown);
    Optional<Caller> recalled =
        CONFIRMED_AT_COMMIT.contains(context.normalizedPath())
            ? authenticator.recall(key)
            : Optional.empty();
    if (recalled.isPresent()) {
      return Uni.createFrom().item(recalled.get());
    }
    Callable<Caller> lookUp = () -> authenticator.authenticate(key);
    return Uni.createFrom()
        .completionStage(context.vertx().executeBlocking(lookUp, false).toCompletionStage());
  }

  private static SecurityIdentity identity(Caller caller) {
    return QuarkusSecurityIdentity.builder()
        .setPrincipal(caller)
        .addRoles(Set.copyOf(caller.identity().roles()))
        .build();
  }
}

package dev.writ.domain.caller;

/** The caller of the request being served. Routes take their tenant from here and nowhere else. */
public interface CurrentCaller {
  Caller get();

  default String tenant() {
    return get().tenant();
  }
}

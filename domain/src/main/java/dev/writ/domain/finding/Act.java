package dev.writ.domain.finding;

import java.util.List;

/**
 * The members that say who did what. A caller chooses its own secrets, so it must not be able to
 * blank these out of the evidence by sending their values as a password.
 */
final class Act {
  private static final List<String> IN_A_CHECK =
      List.of(
          "/subject/type",
          "/subject/id",
          "/action/name",
          "/resource/type",
          "/resource/id",
          "/resource/properties/labels",
          "/context/run_id",
          "/context/data_subjects");
  private static final List<String> IN_AN_EVENT =
      List.of("/id", "/type", "/status", "/labels", "/digest", "/started_at", "/cost");

  private Act() {}

  static boolean isIdentifiedAt(Place place) {
    // An event's action is a name. A check's is an object, which holds the arguments too.
    return place.isAt("/action")
        || IN_A_CHECK.stream().anyMatch(place::isWithin)
        || IN_AN_EVENT.stream().anyMatch(place::isWithin);
  }
}

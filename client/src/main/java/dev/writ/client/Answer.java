package dev.writ.client;

/** Something that the server said, with accessors for the members that this version knows. */
public abstract class Answer {
  final Document document;

  Answer(Document document) {
    this.document = document;
  }

  /** The JSON exactly as the server sent it, unknown members included. */
  public final String json() {
    return document.source();
  }

  @Override
  public String toString() {
    return json();
  }
}

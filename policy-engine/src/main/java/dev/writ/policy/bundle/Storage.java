package dev.writ.policy.bundle;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Where the files of a bundle are kept: in memory, or in a {@link Spool}. */
public interface Storage {
  Storage MEMORY =
      new Storage() {
        @Override
        public <E extends Exception> Content keep(Source<E> source) throws IOException, E {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          source.writeTo(bytes);
          return Content.of(bytes.toByteArray());
        }
      };

  /** Writes the bytes to be kept. */
  interface Source<E extends Exception> {
    void writeTo(OutputStream out) throws IOException, E;
  }

  /** An {@link IOException} is always the source's: a fault of the storage is unchecked. */
  <E extends Exception> Content keep(Source<E> source) throws IOException, E;
}

package dev.writ.evidence.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.writ.evidence.Conformance;
import dev.writ.evidence.tree.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignedNoteTest {
  private static final SigningKey KEY = SigningKey.fromSeed("writ/test", new byte[32]);
  private static final List<VerifierKey> TRUSTED = List.of(KEY.verifierKey());
  private static final Checkpoint CHECKPOINT = new Checkpoint("writ/test", 42, Hash.sha256());

  @Test
  void publicNotesVerifyUnderTheirOwnKeysOnly() throws IOException {
    Path folder = Conformance.folder("signed-note");
    assertThat(Conformance.files(folder, ".note")).isNotEmpty();
    for (Path keyFile : Conformance.files(folder, ".vkey")) {
      VerifierKey key = VerifierKey.parse(Files.readString(keyFile));
      assertThat(key).hasToString(Files.readString(keyFile).strip());
      for (Path file : Conformance.files(folder, ".note")) {
        String note = Files.readString(file);
        boolean own = file.toString().startsWith(keyFile.toString().replace(".vkey", ""));
        assertThat(SignedNote.parse(note).verify(List.of(key)))
            .isInstanceOf(own ? SignedNote.Signed.class : SignedNote.UnknownSigners.class);
        assertThat(SignedNote.parse("x" + note).verify(List.of(key)))
            .isInstanceOf(own ? SignedNote.BadSignature.class : SignedNote.UnknownSigners.class);
      }
    }
  }

  @Test
  void aSignedCheckpointReadsBack() {
    SignedNote note = SignedNote.parse(KEY.sign(CHECKPOINT));
    assertThat(note.verify(TRUSTED)).isEqualTo(new SignedNote.Signed(TRUSTED));
    assertThat(Checkpoint.parse(note.text())).isEqualTo(CHECKPOINT);
  }

  @Test
  void aBadSignatureOfATrustedKeyOutweighsAGoodOne() {
    String other = KEY.sign(new Checkpoint("writ/test", 43, Hash.sha256()));
    String note = KEY.sign(CHECKPOINT) + other.substring(other.indexOf("\n\n") + 2);
    assertThat(SignedNote.parse(note).verify(TRUSTED)).isInstanceOf(SignedNote.BadSignature.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"042", "+42", "-1", "", "9223372036854775808"})
  void aSizeHasOneSpelling(String size) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Checkpoint.parse(CHECKPOINT.text().replace("\n42\n", "\n" + size + "\n")));
  }

  @Test
  void aKeyIsReadAsPeopleSaveIt() {
    assertThat(VerifierKey.parse("\uFEFF \r\n" + KEY.verifierKey() + " \r\n\r\n"))
        .isEqualTo(KEY.verifierKey());
  }

  @Test
  void aWrongKeyFileIsRefusedWithItsCause() {
    String key = KEY.verifierKey().toString();
    Map.of(
            "",
            "NAME+",
            key + "\n" + key,
            "one line",
            "x" + key,
            "id does not match",
            key.substring(0, key.length() - 4),
            "Ed25519",
            "PRIVATE+KEY+" + key,
            "private key")
        .forEach(
            (text, cause) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> VerifierKey.parse(text))
                    .withMessageContaining(cause));
  }

  @Test
  void aTlogProofReadsBackWithOrWithoutAnExtraLine() {
    TlogProof proof = new TlogProof(7, List.of(Hash.sha256()), KEY.sign(CHECKPOINT));
    assertThat(proof.encode())
        .isEqualTo(
            "c2sp.org/tlog-proof@v1\nindex 7\n"
                + Hash.sha256().base64()
                + "\n\n"
                + KEY.sign(CHECKPOINT));
    assertThat(TlogProof.parse(proof.encode().replace("\n", "\r\n"))).isEqualTo(proof);
    assertThat(TlogProof.parse(proof.encode().replace("index", "extra AAAA\nindex")))
        .isEqualTo(proof);
    assertThatIllegalArgumentException().isThrownBy(() -> TlogProof.parse(KEY.sign(CHECKPOINT)));
  }
}

package dev.writ.evidence.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TileTest {
  @ParameterizedTest
  @CsvSource({"0/000,0,0,256", "0/x001/000.p/5,0,1000,5", "63/x001/x234/067.p/255,63,1234067,255"})
  void pathsAreThoseOfTlogTiles(String path, int level, long number, int width) {
    assertThat(Tile.parse(path)).contains(new Tile(level, number, width));
    assertThat(new Tile(level, number, width).path()).isEqualTo(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0/0",
        "00/000",
        "64/000",
        "0/x000/001",
        "0/001/000",
        "0/000.p/0",
        "0/000.p/256",
        "0/000.p/05",
        "0/000/",
        "-1/000",
        "0/x999/x999/x999/x999/x999/999",
        "entries/000"
      })
  void anyOtherSpellingIsNoTile(String path) {
    assertThat(Tile.parse(path)).isEmpty();
  }

  @Test
  void aTileExistsOnceAllItsHashesDo() {
    assertThat(new Tile(0, 1, 5).existsIn(260)).isFalse();
    assertThat(new Tile(0, 1, 5).existsIn(261)).isTrue();
    assertThat(new Tile(1, 0, 2).existsIn(511)).isFalse();
    assertThat(new Tile(1, 0, 2).existsIn(512)).isTrue();
    assertThat(new Tile(8, 0, 1).existsIn(Long.MAX_VALUE)).isFalse();
  }

  @Test
  void aBundlePutsEachEntryAfterItsLength() {
    assertThat(EntryBundle.encode(List.of(new byte[] {7}, new byte[258])))
        .startsWith(0, 1, 7, 1, 2)
        .hasSize(263);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EntryBundle.encode(List.of(new byte[65_536])));
  }
}

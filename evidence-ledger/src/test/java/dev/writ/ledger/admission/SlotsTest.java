package dev.writ.ledger.admission;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SlotsTest {
  @Test
  void boundsEachTenantAndTheServerAndFreesASlotOnlyOnce() {
    Slots slots = new Slots("exports", 2, 3);
    Slots.Slot first = slots.take("a");
    slots.take("a");
    assertThatThrownBy(() -> slots.take("a")).hasMessageContaining("this tenant has 2 exports");
    slots.take("b");

    first.close();
    first.close();
    slots.take("c");
    assertThatThrownBy(() -> slots.take("d")).hasMessageContaining("the server has 3 exports");
  }
}

package dev.writ.run.event;

import dev.writ.domain.decision.Receipt;
import dev.writ.domain.run.EventFlag;
import java.util.List;

/** The answer for one event. */
public record EventReceipt(String id, Receipt evidence, List<EventFlag> flags, boolean replayed) {}

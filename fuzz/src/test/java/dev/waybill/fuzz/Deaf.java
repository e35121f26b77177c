package dev.waybill.fuzz;

import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.Encoder;

/** Encodes answers, as a socket's end would, and drops them. */
public class Deaf extends AnswerWriter {
    public Deaf() {
        super(() -> new Encoder(64), 1);
    }
}

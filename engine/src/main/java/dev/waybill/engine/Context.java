package dev.waybill.engine;

import java.util.List;
import java.util.function.Consumer;

/**
 * What every part of one engine shares.
 *
 * @param expired discards claimed messages, with the reports that they ask for
 */
record Context(
        Bodies bodies,
        Pipeline pipeline,
        Schedule schedule,
        IndexBudget indexBudget,
        Memory memory,
        Publications publications,
        Consumer<List<Claim>> expired) {}

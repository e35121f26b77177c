package dev.waybill.engine;

/**
 * What every part of one engine shares.
 *
 */
record Context(
        Bodies bodies,
        Pipeline pipeline,
        Schedule schedule,
        IndexBudget indexBudget,
        Memory memory,
        Publications publications,
        Engine engine) {}

package dev.waybill.store;

/** Where an engine's messages and checkpoints are kept, whichever log feeds it. */
record Shelf(Folder queues, BodyStore bodies, StoreSettings settings, Workers workers) {}

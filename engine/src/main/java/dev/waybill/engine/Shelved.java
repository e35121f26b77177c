package dev.waybill.engine;

/** A unit of work that a conversation has set aside, between the end of its part in an XA branch and the prepare. */
record Shelved(Conversation owner, UnitOfWork work) {}

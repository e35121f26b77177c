package dev.waybill.engine;

import dev.waybill.protocol.BranchVerbs;

/** The part of a conversation that one engine holds, as a member of a group sees it. */
public interface Part extends Party, BranchVerbs {}

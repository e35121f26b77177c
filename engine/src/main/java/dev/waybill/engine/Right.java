package dev.waybill.engine;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an authority record can grant. The names are stored. */
public enum Right {
    ALTUSR,
    BROWSE,
    CHG,
    CLR,
    CONNECT,
    CRT,
    DLT,
    DSP,
    GET,
    INQ,
    PUT,
    PASSALL,
    PASSID,
    SET,
    SETALL,
    SETID,
    CTRL,
    CTRLX,
    PUB,
    SUB,
    RESUME,
    SYSTEM;

    /** Those that a word of AUTHADD stands for on a type of object, or null if it is no such word. */
    public static @Nullable Set<Right> meaningOf(String word, String objectType) {
        Set<Right> all = applyingTo(objectType);
        Set<Right> administrative = EnumSet.of(CHG, CLR, DLT, DSP, CTRL, CTRLX);
        switch (word) {
            case "ALL" -> {}
            case "ALLADM" -> all.retainAll(administrative);
            case "ALLMQI" -> {
                all.removeAll(administrative);
                all.remove(SYSTEM);
            }
            case "NONE" -> all.clear();
            default -> {
                return Stream.of(values()).anyMatch(right -> right.name().equals(word))
                        ? EnumSet.of(valueOf(word))
                        : null;
            }
        }
        return all;
    }

    /** CRT is never implied. */
    private static Set<Right> applyingTo(String objectType) {
        Set<Right> rights = switch (objectType) {
            case "QMGR" -> EnumSet.of(ALTUSR, CONNECT, INQ, SET, SETALL, SETID, CTRL, SYSTEM);
            case "QUEUE", "RQMNAME" -> EnumSet.of(BROWSE, CLR, GET, INQ, PUT, PASSALL, PASSID, SET, SETALL, SETID);
            case "TOPIC" -> EnumSet.of(CLR, PASSALL, PASSID, SETALL, SETID, CTRL, PUB, SUB, RESUME);
            case "CHANNEL" -> EnumSet.of(CTRL, CTRLX);
            case "LISTENER", "SERVICE" -> EnumSet.of(CTRL);
            default -> EnumSet.of(INQ);
        };
        rights.addAll(List.of(CHG, DLT, DSP));
        return rights;
    }
}

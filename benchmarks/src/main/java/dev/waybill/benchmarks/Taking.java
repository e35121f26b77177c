package dev.waybill.benchmarks;

import jakarta.jms.Session;

/** How a consumer gets and acknowledges its messages. */
enum Taking {
    DUPS_OK(Session.DUPS_OK_ACKNOWLEDGE),
    AUTO(Session.AUTO_ACKNOWLEDGE),
    /** One acknowledgement for each message. */
    CLIENT(Session.CLIENT_ACKNOWLEDGE),
    LISTENER(Session.DUPS_OK_ACKNOWLEDGE);

    final int sessionMode;

    Taking(int sessionMode) {
        this.sessionMode = sessionMode;
    }
}

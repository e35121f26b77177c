package dev.waybill.tests.jms;

import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Ids;
import java.util.HexFormat;
import javax.transaction.xa.Xid;

final class Xids {
    private Xids() {}

    static Xid next() {
        return new BranchId(1, HexFormat.of().toHexDigits(Ids.uniqueNumber()), "01");
    }
}

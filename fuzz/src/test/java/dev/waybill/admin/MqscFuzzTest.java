package dev.waybill.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.fuzz.Fuzzer;
import dev.waybill.protocol.CommandResult;
import java.util.List;
import java.util.stream.Stream;

/** Scripts, run by the real command server. The rig checks that each command is answered once. */
class MqscFuzzTest extends Fuzzer {
    @Override
    protected int mutants() {
        return 100;
    }

    @Override
    protected List<byte[]> seeds() {
        return Stream.of("""
                * A comment
                DEF QL(A) DESCR('it''s') MAXDEPTH(5) +
                  TRIGGER; ALTER QLOCAL(A) NOSHARE CUSTOM('x')
                DIS QL(A*) WHERE(MAXDEPTH GT 1) ALL
                DISPLAY QSTATUS(A) TYPE(HANDLE)
                DELETE QLOCAL(A) PURGE
                """, """
                DEFINE CHANNEL(C) CHLTYPE(SVRCONN) SSLPEER('CN=a*,O=b')
                SET CHLAUTH(C) TYPE(ADDRESSMAP) ADDRESS('10.*.1-9.3') USERSRC(NOACCESS)
                DISPLAY CHLAUTH(C) MATCH(RUNCHECK) ADDRESS('10.0.1.3') CLNTUSER('a')
                SET AUTHREC PROFILE('A.**') OBJTYPE(QUEUE) GROUP('g') AUTHADD(PUT, GET)
                """, """
                DEFINE TOPIC(T) TOPICSTR('a/b')
                DEFINE SUB(S) TOPICSTR('a/#') SELECTOR('n > 1') DESTCLAS(MANAGED)
                DEFINE NAMELIST(N) NAMES(A, B)
                DEFINE AUTHINFO(L) AUTHTYPE(IDPWLDAP) CONNAME('h(636)') LDAPPWD('secret')
                DISPLAY TPSTATUS('a/#')
                DUMP QMGR
                """).map(script -> script.getBytes(UTF_8)).toList();
    }

    @Override
    protected boolean parse(byte[] input) {
        Rig rig = new Rig();
        boolean taken = true;
        for (MqscScript.Command command : MqscScript.commandsOf(new String(input, UTF_8))) {
            var _ = List.of(command.shown(), Completion.after(command.text()));
            taken &= rig.run(command.text()).status() != CommandResult.Status.SYNTAX_ERROR;
        }
        return taken;
    }
}

package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionsTest {
    static final class Socket implements Applicant.Link {
        boolean inUnitOfWork;
        Outcome dismissed;

        @Override
        public int conversations() {
            return 1;
        }

        @Override
        public boolean isInUnitOfWork() {
            return inUnitOfWork;
        }

        @Override
        public void dismiss(Outcome why) {
            dismissed = why;
        }
    }

    private final Rig rig = new Rig();

    AdmissionsTest() {
        rig.apply(
                "DEF CHL(APP.ONE) CHLTYPE(SVRCONN)\nSET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann','app','wide','near') AUTHADD(CONNECT)");
    }

    /** The client is ann with a password, bob with a password, or nobody but its certificate. It gets a user, or a reason. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      ann |             | ann  | PING QMGR
      bob |             | 2035 | PING QMGR
          |             | 2035 | ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) CHCKCLNT(NONE); ALTER CHL(APP.ONE) MCAUSER('app')
      ann |             | ann  | ALTER CHL(APP.ONE) MCAUSER('app')
      bob |             | app  | ALTER CHL(APP.ONE) MCAUSER('app'); ALTER QMGR CONNAUTH(' ')
      ann |             | 2035 | SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('10.1-3.*')
      ann |             | ann  | SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('10.3-4.*', '::1', 'fe80:*')
      ann |             | ann  | SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('*') WARN(YES)
      ann |             | ann  | SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('*'); ALTER QMGR CHLAUTH(DISABLED)
      ann |             | 2035 | SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('x'); SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('ann')
      ann |             | ann  | SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('ann'); SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('x')
      ann |             | 2035 | SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('*MQADMIN'); SET CHLAUTH('*') TYPE(USERMAP) CLNTUSER('ann') MCAUSER('mqm')
      ann |             | ann  | SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS); SET CHLAUTH(APP.ONE) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(CHANNEL)
      ann |             | 2035 | SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS); SET CHLAUTH('A*') TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS) WARN(YES)
      bob |             | near | SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS(10.*) MCAUSER('wide'); SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS(10.2.*.1-9) MCAUSER('near')
      bob |             | app  | SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS(10.2.0.7) MCAUSER('near'); SET CHLAUTH('*') TYPE(USERMAP) CLNTUSER('bob') MCAUSER('app')
      ann |             | 2035 | SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('ann'); SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('ann') WARN(YES)
      ann |             | 2393 | ALTER CHL(APP.ONE) SSLPEER('CN=x')
      ann |             | 2393 | ALTER CHL(APP.ONE) SSLCIPH(ANY_TLS12)
      ann | CN=x        | 2393 | ALTER CHL(APP.ONE) SSLCIPH(ANY_TLS13)
      ann | CN=x        | 2035 | ALTER CHL(APP.ONE) SSLCIPH(ANY) SSLPEER('CN=y*')
          | CN=x        | 2035 | ALTER CHL(APP.ONE) MCAUSER('app')
          | CN=x        | app  | ALTER CHL(APP.ONE) MCAUSER('app') SSLCIPH(ANY)
          | CN=x        | 2035 | ALTER CHL(APP.ONE) MCAUSER('mqm') SSLCIPH(ANY)
          | CN=ab, O=S  | near | SET CHLAUTH('*') TYPE(SSLPEERMAP) SSLPEER('O=S') MCAUSER('wide'); SET CHLAUTH('*') TYPE(SSLPEERMAP) SSLPEER('cn=a*') MCAUSER('near')
          | CN="x, O=S" | 2035 | SET CHLAUTH('*') TYPE(SSLPEERMAP) SSLPEER('O=S') MCAUSER('wide')
          | CN=x        | 2035 | SET CHLAUTH('*') TYPE(SSLPEERMAP) SSLPEER('CN=x') MCAUSER('app') CHCKCLNT(REQUIRED)
      ann |             | 2537 | ALTER CHL(APP.ONE) MAXINSTC(0)
      ann |             | 2537 | STOP CHL(APP.ONE); DEF CHL(APP.ONE) CHLTYPE(SVRCONN) REPLACE
      ann |             | ann  | STOP CHL(APP.ONE); START CHL(APP.ONE)
      ann |             | 2540 | DELETE CHL(APP.ONE)
      """)
    void theRulesGiveAUserOrARefusal(String user, String certificate, String expected, String script) {
        rig.apply(script);
        Admissions.Verdict verdict = rig.server.admissions.admit(applicant(user, certificate), new Socket());
        assertThat(
                        verdict.caller() == null
                                ? String.valueOf(verdict.outcome().reason().code())
                                : verdict.caller().user())
                .isEqualTo(expected);
    }

    @Test
    void theAuditLogNamesTheRuleAndTheClientIsNotTold() {
        rig.apply("SET CHLAUTH('APP.*') TYPE(ADDRESSMAP) ADDRESS('10.*') USERSRC(NOACCESS)");
        assertThat(rig.server
                        .admissions
                        .admit(applicant("ann", null), new Socket())
                        .outcome()
                        .detail())
                .doesNotContain("10.*");
        assertThat(rig.audit.get(rig.audit.size() - 1))
                .contains("REFUSED", "CHLAUTH('APP.*') TYPE(ADDRESSMAP) ADDRESS('10.*') USERSRC(NOACCESS)");
        assertThat(rig.run("DIS CHLAUTH(APP.ONE) MATCH(RUNCHECK) ADDRESS('10.2.0.7')")
                        .text())
                .contains("CHLAUTH(APP.*)");
        assertThat(rig.run("SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS('*.example.org') USERSRC(NOACCESS)")
                        .text())
                .contains("host names are not looked up");
    }

    @Test
    void nothingLocksOutTheLocalAdministrator() {
        rig.apply(
                "SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('*')\nSET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('*MQADMIN')\nALTER CHL(%1$s) SSLCIPH(ANY) MAXINST(0)\nSTOP CHL(%1$s)"
                        .formatted(Hello.DEFAULT_CHANNEL));
        Applicant local = new Applicant(
                Hello.DEFAULT_CHANNEL, "127.0.0.1", "test", new Applicant.Identity("admin", Set.of()), null, true);
        assertThat(rig.server.admissions.admit(local, new Socket()).outcome()).isEqualTo(Outcome.OK);
    }

    @Test
    void aGentleStopWaitsForTheUnitOfWork() {
        Socket socket = new Socket();
        socket.inUnitOfWork = true;
        rig.server.admissions.admit(applicant("ann", null), socket);
        assertThat(rig.run("DIS CHS(APP.*) MCAUSER").text())
                .contains("CONNAME(10.2.0.7)", "MCAUSER(ann)", "STATUS(RUNNING)");
        rig.apply("STOP CHL(APP.ONE)");
        rig.pass(1000);
        assertThat(socket.dismissed).isNull();
        socket.inUnitOfWork = false;
        rig.pass(1000);
        assertThat(socket.dismissed.reason()).isEqualTo(Reason.CHANNEL_NOT_AVAILABLE);
    }

    private static Applicant applicant(String user, String certificate) {
        return new Applicant(
                "APP.ONE",
                "10.2.0.7",
                "test",
                user == null ? null : new Applicant.Identity(user, Set.of()),
                certificate == null ? null : new Applicant.Tls("TLSv1.2", "cipher", certificate, "CN=ca"),
                false);
    }
}

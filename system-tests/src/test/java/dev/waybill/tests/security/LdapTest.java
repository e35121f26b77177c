package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import dev.waybill.protocol.KeyRepository;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LdapTest extends SecurityFixture {
    private InMemoryDirectoryServer directory;
    private Path key;

    @BeforeEach
    void startDirectory() throws Exception {
        key = new Authority(folder, "ca").pem("ldap");
        SSLContext tls = KeyRepository.context(new KeyRepository(key, "").key(""), null);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        var config = new InMemoryDirectoryServerConfig("o=shop");
        config.setSchema(null);
        config.addAdditionalBindCredentials("cn=reader", "readerpw");
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("plain", loopback, 0, null),
                InMemoryListenerConfig.createLDAPSConfig("tls", loopback, 0, tls.getServerSocketFactory(), null));
        directory = new InMemoryDirectoryServer(config);
        directory.add("dn: o=shop", "objectClass: organization");
        for (String user : List.of("ann", "admin"))
            directory.add(
                    "dn: uid=" + user + ",o=shop",
                    "objectClass: inetOrgPerson",
                    "mail: " + user + ".mail",
                    "userPassword: pw",
                    "memberOf: cn=tills,o=shop",
                    "memberOf: cn=mqm,o=shop");
        for (String group : List.of("tills", "mqm"))
            directory.add(
                    "dn: cn=" + group + ",o=shop",
                    "objectClass: groupOfNames",
                    "member: uid=ann,o=shop",
                    "member: cn=staff,o=shop",
                    "memberUid: ann",
                    "memberOf: cn=staff,o=shop");
        directory.add(
                "dn: cn=staff,o=shop", "objectClass: groupOfNames", "member: cn=tills,o=shop", "memberUid: tills");
        directory.startListening();
        mqsc(
                "DEFINE AUTHINFO(L) AUTHTYPE(IDPWLDAP) CONNAME('127.0.0.1(" + directory.getListenPort("plain")
                        + ")') SHORTUSR('uid') BASEDNU('o=shop') BASEDNG('o=shop') LDAPUSER('cn=reader') LDAPPWD('readerpw') FAILDLAY(0)",
                "ALTER QMGR CONNAUTH(L)",
                "SET AUTHREC OBJTYPE(QMGR) GROUP('staff') AUTHADD(CONNECT)",
                "DEFINE USER('ann') GROUPS('staff')");
    }

    @AfterEach
    void stopDirectory() {
        directory.shutDown(true);
    }

    @Test
    void onlyTheRightPasswordOfExactlyThatUserWillDo() throws Exception {
        assertThat(signIn("ANN", "pw")).isEqualTo("connected");
        assertThat(List.of(signIn("ann", "no"), signIn("ann", ""), signIn("an*", "pw"), signIn("ann)(uid=*", "pw")))
                .allMatch(refusal -> refusal.contains("wrong user or password"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SEARCHGRP", "SEARCHUSR", "SRCHGRPSN"})
    void groupsOfGroupsCountOnlyIfAskedAndMqmNever(String method) throws Exception {
        alter("AUTHORMD(" + method + ")");
        assertThat(signIn("ann", "pw")).contains("lacks CONNECT");

        alter("NESTGRP(YES)");
        assertThat(signIn("ann", "pw")).isEqualTo("connected");
    }

    @Test
    void aDirectoryUserCalledAdminIsRefused() throws Exception {
        alter("USRFIELD('mail')");

        assertThat(signIn("ann.mail", "pw")).isEqualTo("connected");
        assertThat(signIn("admin.mail", "pw")).startsWith("2035");
        assertThat(audited()).contains("an administrator's name").doesNotContain("readerpw");
    }

    @Test
    void aPasswordIsRememberedUntilARefresh() throws Exception {
        assertThat(signIn("ann", "pw")).isEqualTo("connected");
        directory.delete("uid=ann,o=shop");
        assertThat(signIn("ann", "pw")).isEqualTo("connected");

        mqsc("REFRESH SECURITY TYPE(CONNAUTH)");

        assertThat(signIn("ann", "pw")).startsWith("2035");
    }

    @Test
    void overTlsTheDirectoryMustBeTrustedAndRightlyNamed() throws Exception {
        int port = directory.getListenPort("tls");
        alter("SECCOMM(YES) CONNAME('127.0.0.1(" + port + ")')");
        assertThat(signIn("ann", "pw")).startsWith("2537");

        mqsc("ALTER QMGR SSLKEYR('" + key + "')");
        assertThat(signIn("ann", "pw")).isEqualTo("connected");

        alter("CONNAME('localhost(" + port + ")')");
        assertThat(signIn("ann", "pw")).startsWith("2537");
    }

    private void alter(String attributes) throws Exception {
        mqsc("ALTER AUTHINFO(L) AUTHTYPE(IDPWLDAP) " + attributes);
    }
}

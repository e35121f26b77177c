package dev.waybill.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final String ENGINE = "dev.waybill.engine..";
    private static final JavaClasses WAYBILL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.waybill");

    @ParameterizedTest
    @CsvSource({
        "selector, selector, java",
        "protocol, selector, javax.net javax.crypto javax.transaction.xa",
        "client, protocol selector, javax.net tools.jackson javax.transaction.xa",
        "jms, client protocol, jakarta.jms javax.naming javax.transaction.xa",
        "bridge, jms client protocol, jakarta.jms javax.naming javax.transaction.xa",
        "engine, protocol selector, it.unimi.dsi.fastutil",
        "store, engine protocol, it.unimi.dsi.fastutil org.slf4j org.HdrHistogram",
        "network, engine protocol, java",
        "admin, network engine protocol, tools.jackson javax.naming",
        "group, store engine protocol, org.apache.ratis org.bouncycastle org.slf4j it.unimi.dsi.fastutil javax.net javax.crypto",
        "server, group admin network store engine protocol, io.netty javax.net javax.crypto javax.naming javax.security.auth.x500 tools.jackson org.slf4j it.unimi.dsi.fastutil",
        "http, server admin engine protocol, io.netty io.prometheus tools.jackson org.slf4j",
        "amqp, server engine protocol, io.netty org.apache.qpid.protonj2 javax.net org.slf4j it.unimi.dsi.fastutil",
        "cli, amqp bridge http server group admin store jms client protocol selector, picocli me.tongfei org.HdrHistogram org.jline javax.net javax.transaction.xa jakarta.jms ch.qos.logback org.slf4j tools.jackson"
    })
    void aModuleDependsOnlyOnThoseBelowItAndOnItsOwnLibraries(String module, String modules, String libraries) {
        String[] allowed = Stream.concat(
                        Stream.of((module + " " + modules).split(" ", -1)).map(name -> "dev.waybill." + name),
                        Stream.of(("java org.jspecify " + libraries).split(" ", -1)))
                .map(name -> name + "..")
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage("dev.waybill." + module + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(WAYBILL);
    }

    @Test
    void theEngineHasNoThreadLockClockChanceOrIo() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.(io|nio\\.(file|channels)|net|time|security|util\\.(random|concurrent(?!\\."
                        + TimeUnit.class.getSimpleName()
                        + ")))\\..*|java\\.lang\\.(Thread|Runtime).?|java\\.util\\.(Random|Date|Timer|UUID)")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .check(WAYBILL);
        noMethods()
                .that()
                .areDeclaredInClassesThat()
                .resideInAPackage(ENGINE)
                .should()
                .haveModifier(JavaModifier.SYNCHRONIZED)
                .check(WAYBILL);
    }
}

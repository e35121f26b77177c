package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.client.QueueManager;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** The console in Debian's Chromium. Both programs are named, so Selenium downloads nothing. */
class BrowserTest extends HttpFixture {
    private static final File CHROMIUM = new File("/usr/bin/chromium");
    private static final File DRIVER = new File("/usr/bin/chromedriver");
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static ChromeDriver browser;

    @BeforeAll
    static void startBrowser() {
        assumeTrue(CHROMIUM.canExecute() && DRIVER.canExecute(), "install chromium and chromium-driver");
        ChromeOptions options = new ChromeOptions()
                .setBinary(CHROMIUM)
                .addArguments(
                        "--headless=new",
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--disable-gpu",
                        "--lang=en-US",
                        "--no-proxy-server",
                        "--disable-component-update",
                        "--window-size=1280,900");
        options.setCapability("goog:loggingPrefs", Map.of("browser", Level.WARNING.getName()));
        browser = new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) browser.quit();
    }

    @AfterEach
    void noScriptFailedAndNothingWasBlocked() {
        browser.get("about:blank");
        assertThat(browser.manage().logs().get("browser").getAll())
                .extracting(LogEntry::getMessage)
                .allMatch(line -> line.contains("/console/api/") && line.contains("Failed to load resource"));
    }

    @Test
    void everyPageIsReachedByKeyAndShowsMarkupAsText() throws Exception {
        try (QueueManager odd = connect(
                        URLEncoder.encode(MARKUP, StandardCharsets.UTF_8).replace("+", "%20"));
                var empty = odd.open("OTHER", Mqi.MQOO_INPUT_SHARED)) {
            for (int i = 0; i < 110; i++)
                assertThat(empty.get(GetOptions.DEFAULT)).isNull();
            putDead(Message.builder().text(MARKUP).property("k", "<b>bold</b>").build(), "<i>Q</i>", "QM1");
            open();
            sees(MARKUP, "polling");
            assertThat(browser.findElements(By.cssSelector(".plot canvas"))).hasSize(2);
            press("2");
            sees("Uncommitted", "OTHER");
            press("3");
            sees("2053 Q_FULL", "<i>Q</i>", MARKUP);
            click("//tbody//button[1]");
            sees("Dead because", "<b>bold</b>");
            close();
            press("4");
            sees("Pattern", "Fix");
            click("//a[starts-with(., '<img')]");
            Eventually.holds(() -> is("document.querySelector('.splat')?.naturalWidth > 0"));
            press("5");
            sees("not in a queue sharing group");
            press("6");
            sees("waybill console", MARKUP, "SYSTEM.DEF.SENDER");
            press("7");
            sees("Median sync", "Largest write");
        }
        Object light = script("getComputedStyle(document.body).backgroundColor");
        press("t");
        assertThat(script("getComputedStyle(document.body).backgroundColor")).isNotEqualTo(light);
        press("8");
        sees("Enter runs a command");
        press("DEFINE QLOCAL(NEW) DESCR('<u>x</u>')\n");
        sees("AMQ8006I");
        press("DISPLAY QLOCAL(NEW)\n");
        sees("DESCR(<u>x</u>)");
        assertThat(is("performance.getEntriesByType('resource').every(file => file.name.startsWith(location.origin))"))
                .isTrue();
    }

    @Test
    void aMessageIsPutMovedAndRetriedAndAnOpenQueueIsPurged() throws Exception {
        putDead(Message.ofText("second try"), "Q", "QM1");
        open();
        press("3");
        click("//button[.='Retry']");
        sees("No dead letters");
        press("2");
        click("//a[.='Q']");
        sees("second try");
        click("//main//button[.='Put']");
        press("café" + Keys.TAB + "region=EU");
        click("//dialog//button[.='Put']");
        sees("Put 1 message", "1–2");
        assertThat(browse("Q").get(1).message().properties()).isEqualTo(Map.of("region", "EU"));

        click("//tr[contains(., 'café')]//button[.='Move']");
        press("OTHRE\n");
        sees("did you mean OTHER");
        browser.findElement(By.name("target")).clear();
        browser.findElement(By.name("target")).sendKeys("OTHER\n");
        sees("Moved 1 message", "1–1");
        assertThat(textsOn("OTHER")).containsExactly("café");

        try (var held = admin.open("Q", Mqi.MQOO_OUTPUT)) {
            for (int i = 0; i < 250; i++) {
                var _ = held.put(Message.ofText("more"), Mqi.MQPMO_SYNCPOINT);
            }
            admin.commit();
            click("//main//button[.='Purge']");
            click("//dialog//button[.='Purge']");
            sees("Discarded 251 messages", "No messages");
        }
        assertThat(browse("Q")).isEmpty();
    }

    @Test
    void aUserSignsInByPasswordAndSeesOnlyWhatItMay() throws Exception {
        addAnn();
        browser.get("http://127.0.0.1:" + http.port());
        sees("Sign in to the console");
        press("ann" + Keys.TAB + "sécre\n");
        sees("wrong user or password");
        press("t\n");
        sees("Signed in as ann", "Advice needs DSP");
        press("2");
        sees("1 queue");
        browser.navigate().refresh();
        sees("1 queue");
        press("7");
        sees("2035");
        click("//button[.='Sign out']");
        sees("Sign in to the console");
    }

    @Test
    void ofTenThousandQueuesOnlyAPageIsDrawnAndAnyCanBeFound() throws Exception {
        signIn("admin", token)
                .call(
                        "mqsc",
                        IntStream.range(0, 10_000)
                                .mapToObj(i -> "DEF QL(APP." + i + ")")
                                .collect(Collectors.joining("\n")));
        put("APP.7321", Message.ofText("tea"));
        open();
        press("2");
        sees("1–100 of 10,002");
        assertThat(script("document.querySelectorAll('tbody tr').length")).isEqualTo(100L);
        click("//th/button[.='Depth']");
        assertThat(script("document.querySelector('tbody a').textContent")).isEqualTo("APP.7321");
        press("/");
        press("app.9999");
        sees("1 queue", "APP.9999");
    }

    private void open() throws Exception {
        browser.get(waybill("", "console", "--print"));
        sees("Signed in as admin");
        assertThat(browser.getCurrentUrl()).doesNotContain("ticket");
    }

    private static void close() throws Exception {
        press(Keys.ESCAPE.toString());
        Eventually.holds(() -> is("!document.querySelector('dialog')"));
    }

    private static void press(String keys) {
        browser.switchTo().activeElement().sendKeys(keys);
    }

    /** A refresh may replace the element between the look and the click. */
    private static void click(String path) throws Exception {
        Eventually.holds(() -> {
            try {
                browser.findElement(By.xpath(path)).click();
                return true;
            } catch (StaleElementReferenceException replaced) {
                return false;
            }
        });
    }

    private static void sees(String... texts) throws Exception {
        try {
            Eventually.holds(() -> List.of(texts).stream().allMatch(shown()::contains));
        } catch (AssertionError never) {
            assertThat(shown()).contains(texts);
        }
    }

    private static String shown() {
        return (String) script("document.body?.innerText ?? ''");
    }

    private static boolean is(String condition) {
        return Boolean.TRUE.equals(script(condition));
    }

    private static Object script(String expression) {
        return browser.executeScript("return " + expression);
    }
}

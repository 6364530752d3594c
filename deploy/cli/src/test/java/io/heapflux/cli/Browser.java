package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.require("chromium", "chromium-browser").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1300,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        File chromedriver = Programs.require("chromedriver").toFile();
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
    }

    void open(Object url) {
        driver.get(url.toString());
    }

    String url() {
        return String.valueOf(driver.getCurrentUrl());
    }

    Object eval(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    /** Returns the visible text of all that matches. */
    String text(String selector) {
        return (String)
                eval("[...document.querySelectorAll(arguments[0])].map(e => e.innerText).join('\\n')", selector);
    }

    void awaitText(String selector, String... parts) {
        until(() -> assertThat(text(selector)).contains(parts));
    }

    void until(Runnable assertion) {
        await().pollInSameThread().atMost(PATIENCE).untilAsserted(assertion::run);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Returns the highest value that the chart with this title draws. */
    double highest(String title) {
        String spec = "document.querySelector(`[data-key='${arguments[0]}'] gc-chart`).spec";
        return ((Number) eval("Math.max(..." + spec + ".series.flatMap(one => one.values))", title)).doubleValue();
    }

    void dragAcrossFirstChart() {
        WebElement plot = find(".u-over");
        eval("arguments[0].scrollIntoView({block: 'center'})", plot);
        new Actions(driver)
                .moveToElement(plot, -60, 0)
                .clickAndHold()
                .moveByOffset(120, 0)
                .release()
                .perform();
    }

    void assertFitsAPhone() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        until(() ->
                assertThat((Long) eval("document.documentElement.scrollWidth")).isLessThanOrEqualTo(390));
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    /** Reading the log empties it. */
    void forgetErrors() {
        driver.manage().logs().get(LogType.BROWSER);
    }

    /** A script's error, a failed request and a breach of the content policy would all be in the log. */
    void assertNoErrorsOrForeignRequests() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll().stream().map(LogEntry::getMessage))
                .isEmpty();
        assertThat((List<?>) eval("performance.getEntriesByType('resource').map(entry => entry.name)"
                        + ".filter(url => !url.startsWith(location.origin + '/') && !url.startsWith('data:'))"))
                .isEmpty();
    }

    @Override
    public void close() {
        driver.quit();
    }
}

package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    private static final List<String> LOGS = List.of("g1-17.log", "serial-11.log", "zgc-17.log", "cms-11.log");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cart/gc.log                                    | gc
            cart/gc.log shop/gc.log.1                      | cart shop
            pods/cart/logs/gc.log pods/shop/logs/gc.log    | cart shop
            eu/cart/gc.log us/cart/gc.log us/shop/gc.log   | eu/cart us/cart us/shop
            gc.log old/gc.log                              | gc old
            a/cart.log b/shop.log                          | cart shop
            a/gc.log a/out.log b/gc.log b/out.log          | a/gc a/out b/gc b/out
            """)
    void aRunIsNamedByWhatTellsItsPathFromTheOthers(String paths, String services) throws IOException {
        write(paths);
        Replay replay = Replay.of(folder);

        assertThat(services(replay)).containsExactlyInAnyOrder(services.split(" "));
        assertThat(replay.runIds())
                .contains(Replay.ofFixture(LOGS.get(0)).runIds().get(0));
    }

    @Test
    void underAGivenServiceThePathNamesTheInstance() throws IOException {
        write("pod-1/gc.log pod-2/gc.log");
        ReadOptions options = new ReadOptions("shop", null, Map.of(), null);
        Replay replay = Replay.of(List.of(folder.toString()), InputStream.nullInputStream(), options);

        assertThat(services(replay)).containsOnly("shop");
        assertThat(replay.starts()).extracting(RunStart::getInstance).containsExactlyInAnyOrder("pod-1", "pod-2");
    }

    @Test
    void runsOfOneFileAreNumbered() {
        assertThat(Replay.of(Replay.fixture("g1-17.log").repeat(3)).starts())
                .extracting(RunStart::getInstance)
                .containsExactly(null, "run 2", "run 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */logs/gc.log* | cart/logs/gc.log                  | cart
            */gc*.log      | cart/gc.log shop/gc.log           | cart shop
            **.log         | eu/cart/gc.log                    | eu/cart
            */*.log        | a/cart.log b/shop.log             | cart shop
            cart/gc*.log   | cart/gc.log                       | gc
            """)
    void aCollectorNamesALogByTheFoldersThatItsPatternLeavesOpen(
            String pattern, String paths, String services, @TempDir Path state) throws Exception {
        write(paths);
        try (Sidecar sidecar = new Sidecar(state, folder + "/" + pattern)) {
            sidecar.waitForSilence();

            assertThat(services(sidecar.received())).containsExactlyInAnyOrder(services.split(" "));
        }
    }

    private static List<String> services(Replay replay) {
        return replay.events().stream().map(Event::getService).distinct().toList();
    }

    private void write(String paths) throws IOException {
        int next = 0;
        for (String path : paths.split(" ", -1)) {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), Replay.fixture(LOGS.get(next++)));
        }
    }
}

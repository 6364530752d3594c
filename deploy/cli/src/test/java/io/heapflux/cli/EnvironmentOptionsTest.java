package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class EnvironmentOptionsTest {
    private static final CommandSpec ROOT = Heapflux.parser().getCommandSpec();

    private static List<String> expand(String line, Map<String, String> environment) {
        return new EnvironmentOptions(ROOT, List.of(line.split(" ")), environment).commandLine();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run                        | BOOTSTRAP=a:1,b:2            | run --bootstrap=a:1,b:2
            run --bootstrap c:3        | BOOTSTRAP=a:1                | run --bootstrap c:3
            run --webhook=c            | WEBHOOK=a,b                  | run --webhook=c
            run                        | WEBHOOK=a,b                  | run --webhook=a --webhook=b
            run                        | UNTIL_CAUGHT_UP=1            | run --until-caught-up
            run                        | UNTIL_CAUGHT_UP=False        | run
            run                        | HTTP_PORT= VERSION=1 HELP=1  | run
            run                        | HTTP_PORT=tcp://10.0.0.1:80  | run
            broker                     | PORT=tcp://10.0.0.1:80       | broker
            --log-level warn run       | LANES=2 LOG_LEVEL=info       | --log-level warn run --lanes=2
            replay f                   | BOOTSTRAP=a:1 KAFKA_CONFIG=k | replay f
            replay -- --bootstrap      | KAFKA_CONFIG=k               | replay -- --bootstrap
            replay f --bootstrap b:2   | KAFKA_CONFIG=k               | replay --kafka-config=k f --bootstrap b:2
            engine --out f             | BOOTSTRAP=a:1                | engine --out f
            engine --bootstrap b:2     | OUT=f                        | engine --bootstrap b:2
            collect --service run      | GLOB=/a/{x,y}*,/b            | collect /a/{x,y}* /b --service run
            collect g                  | GLOB=/a PID=1                | collect g
            collect --pid 2            | GLOB=/a                      | collect --pid 2
            collect g                  | LABEL=a=1,b=2 SERVICE_HOST=h | collect --label=a=1 --label=b=2 g
            """)
    void fillsWhatTheCommandLineLeavesOpen(String typed, String variables, String expected) {
        Map<String, String> environment = new HashMap<>();
        for (String variable : variables.split(" ", -1)) {
            String[] parts = variable.split("=", 2);
            environment.put("HEAPFLUX_" + parts[0], parts[1]);
        }
        assertThat(String.join(" ", expand(typed, environment))).isEqualTo(expected);
    }

    @Test
    void linesKeepTheirCommas() {
        assertThat(expand("collect", Map.of("HEAPFLUX_GLOB", "/my logs/a,b*\r\n/c\n")))
                .containsExactly("collect", "/my logs/a,b*", "/c");
    }

    @Test
    void aCommandThatIsLoadedAloneIsTheSameAsAmongAll() {
        assertThat(ROOT.subcommands()).hasSize(10).allSatisfy((name, amongAll) -> {
            Map<String, CommandLine> alone = Heapflux.parser(name).getSubcommands();
            assertThat(alone).containsOnlyKeys(name);
            assertThat(alone.get(name).getUsageMessage()).isEqualTo(amongAll.getUsageMessage());
        });
    }

    @Test
    void everyOptionHasAVariable() {
        ROOT.subcommands()
                .forEach((name, command) -> command.getCommandSpec().options().stream()
                        .filter(option -> !option.usageHelp() && !option.versionHelp())
                        .map(option -> option.longestName())
                        .filter(option -> !name.equals("replay") || !option.matches("--bootstrap|--kafka-config"))
                        .forEach(option -> {
                            String variable = "HEAPFLUX" + option.substring(1).replace('-', '_');
                            assertThat(expand(name, Map.of(variable.toUpperCase(Locale.ROOT), "x")))
                                    .containsExactly(name, option + "=x");
                        }));
    }

    @Property(tries = 50, seed = "7")
    void aValueArrivesAsItIs(@ForAll @CharRange(from = '!', to = '~') @StringLength(min = 1, max = 20) String value) {
        CommandLine.ParseResult parsed = Heapflux.parser()
                .parseArgs(
                        expand("collect g", Map.of("HEAPFLUX_SERVICE", value)).toArray(String[]::new));
        assertThat(parsed.subcommand().matchedOptionValue("--service", "")).isEqualTo(value);
    }
}

package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.ParameterException;

class ErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            run --webhok https://hooks.example/T0/s3cret      | Unknown option: '--webhok'. Did you mean --webhook
            run --webhok=https://hooks.example/T0/s3cret      | Unknown option: '--webhok'
            run --webhook:https://hooks.example/T0/s3cret     | Unknown option: '--webhook'
            run --http-token s3cret                           | Unknown option: '--http-token'
            run --http-token -s3cret                          | Unknown option: '--http-token'
            run --webhook https://a.example s3cret            | Argument 4 belongs to no option
            rnu --webhook https://hooks.example/T0/s3cret     | Unknown command: 'rnu'
            https://hooks.example/T0/s3cret                   | Unknown command
            run --lanes --webhook=https://a.example/s3cret    | --lanes
            run --lanes hooks.example/T0/s3cret               | --lanes
            run --http-port=https://a.example/?k='s3cret      | --http-port
            run --partitions user:s3cret@kafka                | --partitions
            record --from password=s3cret                     | --from
            run --until-caught-up=https://a.example/s3cret    | --until-caught-up
            run --lanes many                                  | 'many' is not an int
            """)
    void aUsageErrorNamesTheMistakeAndNoSecret(String commandLine, String expected) {
        String[] args = commandLine.split(" ", -1);
        ParameterException error = catchThrowableOfType(
                ParameterException.class, () -> Heapflux.parser(args).parseArgs(args));
        assertThat(Errors.describe(error, args)).contains(expected).doesNotContain("s3cret");
    }
}

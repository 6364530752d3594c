package io.heapflux.cli.io;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar over bytes read. It appears only on a terminal, once reading has taken a noticeable time. */
public final class Progress implements LongConsumer, AutoCloseable {
    private static final long DELAY_NANOS = Duration.ofMillis(400).toNanos();
    private static final int WIDTH = 78;

    private final OptionalLong totalBytes;
    private final boolean visible = Streams.errIsTerminal();
    private final long startNanos = System.nanoTime();
    private @Nullable ProgressBar bar;

    public Progress(OptionalLong totalBytes) {
        this.totalBytes = totalBytes;
    }

    @Override
    public void accept(long bytesRead) {
        if (bar != null) {
            bar.stepTo(bytesRead);
        } else if (visible && System.nanoTime() - startNanos > DELAY_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Reading")
                    .setInitialMax(totalBytes.orElse(-1))
                    .startsFrom(bytesRead, Duration.ofNanos(System.nanoTime() - startNanos))
                    .setUnit(" MiB", 1 << 20)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(100)
                    .setConsumer(new DelegatingProgressBarConsumer(line -> System.err.print("\r" + line), WIDTH))
                    .build();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            System.err.print("\r" + " ".repeat(WIDTH) + "\r");
        }
    }
}

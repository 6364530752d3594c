package io.heapflux.cli.group;

import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.Secrets;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/** Keeps a worker in a group, on a thread of its own. No failure of it reaches the job. */
public final class GroupReader {
    private static final Duration RETRY = Duration.ofSeconds(2);
    private static final Duration LEAVE = Duration.ofSeconds(1);

    private final @Nullable Group lesser;
    private final Duration grace;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private @Nullable Thread thread;
    private Group group;
    private boolean failing;

    /** @param grace how long a worker that stops goes on with the records that are there */
    public GroupReader(Group group, Duration grace) {
        this(group, null, grace);
    }

    /** @param lesser the same group with fewer topics, for a worker that has the right to read only those */
    public GroupReader(Group group, @Nullable Group lesser, Duration grace) {
        this.lesser = lesser;
        this.group = group;
        this.grace = grace;
    }

    public void start(Connection connection) {
        thread = new Thread(() -> keepReading(connection), group.purpose());
        thread.setDaemon(true);
        thread.start();
    }

    private void keepReading(Connection connection) {
        try {
            do {
                readUntilFailure(connection);
            } while (!stopped.await(RETRY.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void readUntilFailure(Connection connection) {
        try (Member member = new Member(connection, group)) {
            member.join();
            while (stopped.getCount() > 0) {
                if (member.step() && failing) {
                    failing = false;
                    Streams.tell(group.purpose() + " go on again.");
                }
            }
            long deadline = System.nanoTime() + grace.toNanos();
            boolean finished = false;
            while (!finished && System.nanoTime() - deadline < 0) {
                finished = member.finish();
            }
        } catch (CommitFailedException anotherWorkerTookOver) {
            // Joining again is all there is to do.
        } catch (RuntimeException e) {
            if (e instanceof TopicAuthorizationException refusal
                    && doWithout(refusal.unauthorizedTopics(), connection)) {
                return;
            }
            if (!failing) {
                Streams.tell(group.purpose() + " wait for Kafka: "
                        + Secrets.hide(ExceptionUtils.getRootCauseMessage(e), connection.properties()));
            }
            failing = true;
        }
    }

    private boolean doWithout(Set<String> forbidden, Connection connection) {
        if (lesser == null
                || lesser.equals(group)
                || lesser.lookBack().keySet().stream().map(connection::name).anyMatch(forbidden::contains)) {
            return false;
        }
        group = lesser;
        Streams.tell(group.purpose() + " go on without " + String.join(" and ", forbidden)
                + ", which this worker may not read.");
        return true;
    }

    /** Leaves the group, so that another worker takes over at once. It does not wait long for Kafka. */
    public void stop() {
        stopped.countDown();
        try {
            if (thread != null) {
                thread.join(grace.plus(LEAVE).toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

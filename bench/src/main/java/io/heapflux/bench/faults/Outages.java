package io.heapflux.bench.faults;

import io.heapflux.bench.rig.Brokers;
import io.heapflux.bench.rig.ClusterView;
import io.heapflux.bench.rig.Wait;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Takes brokers away in the background, and brings them back with their data. */
final class Outages implements AutoCloseable {
    private final Brokers brokers;
    private final ClusterView cluster;
    private final ExecutorService background = Executors.newSingleThreadExecutor();
    private Future<?> current = CompletableFuture.completedFuture(true);

    Outages(Brokers brokers, ClusterView cluster) {
        this.brokers = brokers;
        this.cluster = cluster;
    }

    void restart(int node) {
        current = background.submit(() -> {
            brokers.stop(node);
            return bringBack(node);
        });
    }

    void lose(int node, long millis) throws InterruptedException {
        brokers.kill(node);
        current = background.submit(() -> {
            Thread.sleep(millis);
            return bringBack(node);
        });
    }

    private boolean bringBack(int node) throws Exception {
        brokers.startAgain(node);
        return heal();
    }

    /** Kills all brokers at once. The machine stays up, so what they had written is not lost. */
    void blackOut(long millis) throws InterruptedException {
        for (int node = 0; node < brokers.size(); node++) {
            brokers.kill(node);
        }
        current = background.submit(() -> {
            Thread.sleep(millis);
            brokers.startAll();
            return heal();
        });
    }

    private boolean heal() throws Exception {
        Wait.until("every copy to be in sync", () -> cluster.hasCopiesInSync(brokers.size()));
        return Wait.within(Wait.PATIENCE, () -> {
            cluster.balanceLeaders();
            return true;
        });
    }

    void awaitWholeCluster() throws ExecutionException, InterruptedException {
        current.get();
    }

    @Override
    public void close() {
        background.shutdownNow();
    }
}

package io.heapflux.bench.rig;

import io.heapflux.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The main class of one broker of a cluster. Its arguments are the port, the folder and {@code name=value} settings. */
public final class BrokerNode {
    static final String READY = "the broker is ready";

    private BrokerNode() {}

    public static void main(String[] args) throws IOException {
        Map<String, String> settings = new HashMap<>();
        for (String setting : List.of(args).subList(2, args.length)) {
            String[] parts = setting.split("=", 2);
            settings.put(parts[0], parts[1]);
        }
        EmbeddedBroker broker = EmbeddedBroker.start(Integer.parseInt(args[0]), Path.of(args[1]), settings);
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        System.out.println(READY);
        // The pipe closes with the parent, however that ends.
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }
}

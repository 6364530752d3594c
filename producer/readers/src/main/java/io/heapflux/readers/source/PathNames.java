package io.heapflux.readers.source;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Names each log by the part of its path that tells it from the others. That is its file's stem, or the folders that
 * differ among those with one stem: {@code cart} and {@code shop} for {@code pods/cart/logs/gc.log} and
 * {@code pods/shop/logs/gc.log}.
 */
public final class PathNames {
    private static final Pattern ARCHIVE = Pattern.compile("(?i)(?<=[^/])\\.(zip|tgz|tar|tar\\.gz)(?=/|$)");

    /** Leaves room in an event's name for a run's number. */
    private static final int MAX_CHARS = 200;

    private PathNames() {}

    /** Takes paths whose last part is a stem, and returns the name of each. */
    public static Map<List<String>, String> of(Collection<List<String>> paths) {
        Set<List<String>> distinct = new LinkedHashSet<>(paths);
        Map<List<String>, String> names = new HashMap<>();
        for (List<List<String>> alike :
                distinct.stream().collect(groupingBy(PathNames::stem)).values()) {
            int before = sharedParts(alike, false, Integer.MAX_VALUE);
            int after = sharedParts(alike, true, shortest(alike) - before);
            for (List<String> path : alike) {
                String folders = String.join("/", path.subList(before, path.size() - after));
                names.put(path, folders.isEmpty() ? stem(path) : shortened(folders));
            }
        }
        Map<String, Long> uses = names.values().stream().collect(groupingBy(name -> name, counting()));
        names.replaceAll((path, name) -> uses.getOrDefault(name, 0L) > 1 && !name.equals(stem(path))
                ? shortened(name + "/" + stem(path))
                : name);
        return names;
    }

    /** Returns the path of the stem in a folder, whichever way the folder was spelled. */
    public static List<String> path(String folder, String stem) {
        String full = folder.replace('\\', '/');
        if (!full.startsWith("/")) {
            full = System.getProperty("user.dir").replace('\\', '/') + "/" + full;
        }
        List<String> parts = new ArrayList<>();
        for (String part : full.split("/", -1)) {
            if (part.equals("..") && !parts.isEmpty()) {
                parts.remove(parts.size() - 1);
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        parts.add(stem);
        return parts;
    }

    private static int sharedParts(List<List<String>> paths, boolean fromEnd, int most) {
        int shared = 0;
        while (shared < Math.min(most, shortest(paths)) && agree(paths, fromEnd, shared)) {
            shared++;
        }
        return shared;
    }

    private static boolean agree(List<List<String>> paths, boolean fromEnd, int index) {
        return paths.stream()
                        .map(path -> path.get(fromEnd ? path.size() - 1 - index : index))
                        .distinct()
                        .count()
                == 1;
    }

    private static int shortest(List<List<String>> paths) {
        return paths.stream().mapToInt(List::size).min().orElse(0);
    }

    private static String shortened(String folders) {
        String name = ARCHIVE.matcher(folders).replaceAll("");
        return name.substring(Math.max(0, name.length() - MAX_CHARS));
    }

    private static String stem(List<String> path) {
        return path.get(path.size() - 1);
    }
}

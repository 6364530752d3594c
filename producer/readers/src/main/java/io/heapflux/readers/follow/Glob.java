package io.heapflux.readers.follow;

import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of file names. Its folders need not exist yet. */
final class Glob {
    private static final int MAX_FILES = 4096;
    private static final int MAX_DEPTH = 16;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final String text;
    private final Path base;
    private final int depth;
    private final PathMatcher matcher;

    Glob(String text) {
        this.text = text;
        Matcher wildcard = WILDCARD.matcher(text);
        if (!wildcard.find() || Files.exists(Path.of(text))) {
            base = Path.of(text);
            depth = 1;
            matcher = path -> true;
            return;
        }
        int baseEnd = text.lastIndexOf('/', wildcard.start()) + 1;
        String pattern = text.substring(baseEnd);
        base = Path.of(baseEnd == 0 ? "." : text.substring(0, baseEnd));
        depth = pattern.contains("**") ? MAX_DEPTH : pattern.split("/", -1).length;
        try {
            matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException e) {
            throw new BadInputException(text + " is no valid pattern: " + e.getDescription(), e);
        }
    }

    /** Returns the real paths of the files that match now: rotation takes place where a link leads, not beside it. */
    List<Path> matches(Findings findings) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(base, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                try {
                    if (attributes.isRegularFile() && matcher.matches(base.relativize(file))) {
                        files.add(file.toRealPath());
                    } else if (attributes.isOther() && file.equals(base)) {
                        throw new BadInputException(
                                text + " is no regular file. Give a pipe as standard input, with -");
                    }
                } catch (IOException e) {
                    return visitFileFailed(file, e);
                }
                if (files.size() > MAX_FILES) {
                    throw new BadInputException(text + " matches more than " + MAX_FILES + " files");
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                if (e instanceof AccessDeniedException) {
                    findings.note(file + " cannot be read: permission denied.");
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    @Override
    public String toString() {
        return text;
    }
}

package io.heapflux.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "io.heapflux", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final String[] PRODUCERS = {
        "io.heapflux.engine..", "io.heapflux.readers..", "io.heapflux.publisher.."
    };
    private static final String PIPELINE = "io.heapflux.pipeline..";
    private static final String[] PURE = {
        "io.heapflux.schemas.stats..",
        "io.heapflux.pipeline.stats..",
        "io.heapflux.pipeline.stages..",
        "io.heapflux.pipeline.diagnosis.."
    };

    @ArchTest
    static final ArchRule producersDoNotKnowThePipeline = noClasses()
            .that()
            .resideInAnyPackage(PRODUCERS)
            .should()
            .dependOnClassesThat()
            .resideInAPackage(PIPELINE);

    @ArchTest
    static final ArchRule thePipelineDoesNotKnowTheProducers = noClasses()
            .that()
            .resideInAPackage(PIPELINE)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(PRODUCERS);

    @ArchTest
    static final ArchRule modulesHaveNoCycles =
            slices().matching("io.heapflux.(*)..").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule onlyTheEdgesKnowKafka = noClasses()
            .that()
            .resideOutsideOfPackages(
                    "io.heapflux.publisher..",
                    "io.heapflux.pipeline.job..",
                    "io.heapflux.broker..",
                    "io.heapflux.cli..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.kafka..");

    @ArchTest
    static final ArchRule onlyTheCommandLineKnowsTheBroker = noClasses()
            .that()
            .resideOutsideOfPackages("io.heapflux.broker..", "io.heapflux.cli..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("io.heapflux.broker..", "kafka..", "scala..");

    @ArchTest
    static final ArchRule statisticsUseNoClockThreadOrIo = noClasses()
            .that()
            .resideInAnyPackage(PURE)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    "java.io..",
                    "java.net..",
                    "java.nio.file..",
                    "java.nio.channels..",
                    "java.time..",
                    "java.util.concurrent..",
                    "org.slf4j..",
                    "reactor.core.scheduler..")
            .orShould()
            .dependOnClassesThat()
            .belongToAnyOf(Thread.class, java.util.Random.class)
            .orShould()
            .callMethod(System.class, "nanoTime")
            .orShould()
            .callMethod(System.class, "currentTimeMillis");
}

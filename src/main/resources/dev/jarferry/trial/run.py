"""Runs a Python job as the pyspark shell would, and reports as inside/Driver.java does."""
import os
import sys
import traceback
import types

folder = sys.argv.pop()
source = os.path.join(folder, "input")


def report(name, text):
    sys.stdout.flush()
    with open(os.path.join(folder, "report"), "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
    os.rename(file.name, os.path.join(folder, name))


try:
    from pyspark import SparkContext
    from pyspark.sql import SparkSession

    SparkContext._ensure_initialized()
    spark = SparkSession._create_shell_session()
    spark.sparkContext.parallelize([0], 1).count()
    report("ready", "")
    job = types.ModuleType("__main__")
    job.spark, job.sc, job.sql = spark, spark.sparkContext, spark.sql
    runner, sys.modules["__main__"] = sys.modules["__main__"], job
    sys.path.insert(0, os.getcwd())
    with open(source, encoding="utf-8") as text:
        exec(compile(text.read(), source, "exec"), vars(job))
except BaseException as thrown:
    report("traceback", traceback.format_exc())
    lines = [frame.lineno for frame in traceback.extract_tb(thrown.__traceback__) if frame.filename == source]
    line = lines[-1] if lines else getattr(thrown, "lineno", 0)
    report("failed", "%d\n%s" % (line or 0, "".join(traceback.format_exception_only(type(thrown), thrown))))
else:
    report("passed", "")

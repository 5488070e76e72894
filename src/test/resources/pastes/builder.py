import os
from pyspark.sql import SparkSession

LAKE_VERSION = "3.2.0"
packages = [
    f"org.example:lake_2.12:{LAKE_VERSION}",  # tables
    "driver:driver:42.7",
    # "org.example:old:1.0",
]

spark = (
    SparkSession.builder.appName("nightly #2")
    .master("local[*]")
    .config("spark.jars.packages", ",".join(packages))
    .config("spark.sql.extensions", "org.example.lake.Extension")
    .getOrCreate()
)
print(spark.conf.get("spark.jars.packages"))
rows = spark.read.format("jdbc").option("url", "jdbc:oracle:thin:@db.example.com:1521:orders").load()
rows.filter("at > '2024-01-01 10:30:00'").write.save("s3a://bucket/%s" % os.environ["DAY"])

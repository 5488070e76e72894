import com.typesafe.config.ConfigFactory
import org.apache.spark.sql.{Column, SparkSession}
import org.apache.spark.sql.functions.{col, concat, lit}

object Job {
  def greeting: Column = concat(lit(ConfigFactory.parseString("word = hello").getString("word")), col("id"))

  def main(args: Array[String]): Unit = SparkSession.builder().getOrCreate().range(3).select(greeting).show()
}

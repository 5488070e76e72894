// Parses a column of JSON in UDFs with json4s-native, which relocation has moved to shaded.org.json4s.
import shaded.org.json4s._
import shaded.org.json4s.native.JsonMethods

object Details extends Serializable {
  // Try lets a LinkageError through: broken JSON gives "Unknown", and a broken class path fails the job.
  def field(text: String, key: String): String = {
    implicit val formats: Formats = DefaultFormats
    scala.util.Try((JsonMethods.parse(text) \ key).extract[String]).getOrElse("Unknown")
  }
}

def detail(key: String) = udf((text: String) => Details.field(text, key)).apply($"user_details")

val rows = spark.read
  .schema("id LONG, created_at STRING, user_details STRING")
  .json("users.jsonl")
  .select($"id", $"created_at", detail("Name"), detail("country"), detail("city"))
  .collect()
  .sortBy(_.getLong(0))

rows.foreach(row => println(row.mkString("|")))
assert(rows.head.getString(2) == "Mara Quill")

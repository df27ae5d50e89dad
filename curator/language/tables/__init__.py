"""What curator knows of each human language: a folder of tables for each."""

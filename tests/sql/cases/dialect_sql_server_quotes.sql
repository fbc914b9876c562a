CREATE TABLE [dbo].[t] ([id] int);
